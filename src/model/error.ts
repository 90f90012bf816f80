/** A model that cannot be read or built. The message is for the user and does not name the file. */
export class ModelError extends Error {
  override name = "ModelError";
}

export function damaged(detail: string): ModelError {
  return new ModelError(`The model is damaged: ${detail}. Copy or convert it again.`);
}

export function truncated(size: number, needed: number): ModelError {
  return new ModelError(
    `The file is truncated or damaged: it has ${size} bytes and refers to byte ${needed}. Copy or download it again.`,
  );
}
