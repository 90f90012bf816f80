/** Reads a target as `--backend` takes it, where a menu lists targets by the settings that tell them apart. */

const settingsOf = (spec: string): Map<string, string> =>
  new Map(
    [...spec.replace(/^[^:]*:?/, "").matchAll(/([^,=]+)=([^,]*)/g)].map(([, name = "", value = ""]) => [name, value]),
  );

export const backendOf = (spec: string): string => spec.split(":")[0] as string;

/** The listed target that has the given settings, and otherwise most of the default's. */
export function closestSpec(given: string, listed: string[], defaults: string[]): string | undefined {
  if (listed.includes(given)) return given;
  const isOwn = (spec: string): boolean => backendOf(spec) === backendOf(given);
  const [wanted, usual] = [settingsOf(given), settingsOf(defaults.find(isOwn) ?? "")];
  const known = listed.filter(isOwn).map((spec) => ({ spec, settings: [...settingsOf(spec)] }));
  const fitting = known.filter(({ settings }) =>
    settings.every(([name, value]) => (wanted.get(name) ?? value) === value),
  );
  const unasked = ({ settings }: (typeof known)[number]): number =>
    settings.filter(([name, value]) => !wanted.has(name) && usual.get(name) !== value).length;
  // Of equals, the last is the newest.
  return fitting.reverse().sort((a, b) => unasked(a) - unasked(b))[0]?.spec;
}
