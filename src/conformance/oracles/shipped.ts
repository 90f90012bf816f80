/** The Python oracles under oracles/, and the virtual environments that they run in. */
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { PACKAGE_ROOT } from "../../package-root.js";
import { type Oracle, VerifyError } from "./oracle.js";

/** The oracle that decides whether a probe is a valid model. */
export const REFERENCE = "litert-cpu";

const ORACLES = path.join(PACKAGE_ROOT, "oracles");
/** Written last, so that an environment whose set-up was cut short does not count. */
const READY = "ready";

/** An oracle with a file `requirements@1.4.0.txt` also runs that release, as `NAME@1.4.0`. */
export const shippedOracles = (): string[] =>
  fs
    .readdirSync(ORACLES)
    .filter((name) => fs.existsSync(path.join(ORACLES, name, "oracle.py")))
    .flatMap((name) => [
      name,
      ...fs.readdirSync(path.join(ORACLES, name)).flatMap((file) => {
        const release = /^requirements(@.+)\.txt$/.exec(file)?.[1];
        return release ? [name + release] : [];
      }),
    ]);

function fileOf(name: string, file: string): string {
  const known = shippedOracles();
  if (!known.includes(name)) throw new VerifyError(`No oracle is named ${name}. There are ${known.join(", ")}.`);
  const [folder = "", release] = name.split("@");
  return path.join(ORACLES, folder, release ? file.replace(".txt", `@${release}.txt`) : file);
}

/** Named for its requirements, so that oracles with the same share it and a new pin gets a new one. */
function environmentOf(name: string, cache: string): string {
  const digest = createHash("sha256").update(fs.readFileSync(fileOf(name, "requirements.txt")));
  return path.join(cache, "oracles", digest.digest("hex").slice(0, 16));
}

const pythonIn = (environment: string): string =>
  path.join(environment, process.platform === "win32" ? "Scripts/python.exe" : "bin/python");

/** The variable that names an existing Python for an oracle. */
export const pythonVariable = (name: string): string => `OPRULES_PYTHON_${name.toUpperCase().replace(/\W/g, "_")}`;

/** How to run a shipped oracle, or `undefined` if it is not set up. */
export function shippedCommand(name: string, cache: string): Oracle["command"] | undefined {
  const environment = environmentOf(name, cache);
  const installed = fs.existsSync(path.join(environment, READY)) ? pythonIn(environment) : undefined;
  const python = process.env[pythonVariable(name)] || installed;
  return python ? [python, fileOf(name, "oracle.py")] : undefined;
}

/**
 * Installs what the oracle needs, unless it is there: its requirements, and through its `set_up.py` what pip cannot.
 * The installers' output goes to standard error.
 */
export function setUpOracle(name: string, cache: string, python: string): void {
  const run = (program: string, ...args: string[]): void => {
    const { status, error } = spawnSync(program, args, { stdio: ["ignore", 2, 2] });
    if (status === 0) return;
    throw new VerifyError(
      `Cannot set up ${name}: \`${[program, ...args].join(" ")}\` failed. ${error?.message ?? ""}`.trim(),
    );
  };
  const environment = environmentOf(name, cache);
  const command = shippedCommand(name, cache);
  if (!command) {
    try {
      run(python, "-m", "venv", "--clear", environment);
      const requirements = fileOf(name, "requirements.txt");
      run(pythonIn(environment), "-m", "pip", "install", "--disable-pip-version-check", "-r", requirements);
    } catch (error) {
      fs.rmSync(environment, { recursive: true, force: true });
      throw error;
    }
    fs.writeFileSync(path.join(environment, READY), "");
  }
  const script = fileOf(name, "set_up.py");
  if (fs.existsSync(script)) run(command?.[0] ?? pythonIn(environment), script);
}
