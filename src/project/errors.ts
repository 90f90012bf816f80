/**
 * A wrong call or a file that cannot be read: exit status 2. Errors are told apart by name, since the start-up bundle
 * and the modules that it loads later each have their own copy of a class.
 */
export class UsageError extends Error {
  override name = "UsageError";
}

export const isNamed = (error: unknown, name: string): error is Error => error instanceof Error && error.name === name;

/** What a failed file operation means, without Node's codes and call names. */
export function reasonOf(error: unknown): string {
  const { message } = error as Error;
  return /^E[A-Z]+: ([^,]+)/.exec(message)?.[1] ?? message;
}

/** Any error as a message for the user. */
export function describeError(error: unknown): string {
  if (["UsageError", "ModelError", "VerifyError"].some((name) => isNamed(error, name))) return (error as Error).message;
  const { syscall, path, stack } = error as NodeJS.ErrnoException;
  if (syscall) return `${path ?? `Cannot ${syscall}`}: ${reasonOf(error)}.`;
  if (process.env.OPRULES_DEBUG) return `Internal error: ${stack}`;
  return `Internal error: ${error}. Please report it, with the output of a run with OPRULES_DEBUG=1.`;
}

/** A `UsageError` for a word that is none of the choices. */
export async function unknownChoice(what: string, word: string, choices: Iterable<string>): Promise<UsageError> {
  const { suggestOrList } = await import("../language/suggest.js");
  return new UsageError(`Unknown ${what} ${word}.${suggestOrList(word, choices)}`);
}
