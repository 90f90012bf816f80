import path from "node:path";

/** This file sits directly under `src/`, and every built file directly under `dist/`, so one path serves both. */
export const PACKAGE_ROOT: string = path.dirname(import.meta.dirname);
