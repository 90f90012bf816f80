/** How the site arranges and finds a dialect's ops: its browsing.json. */
import tensorflow from "../../../rules/dialects/tensorflow/browsing.json";
import tflite from "../../../rules/dialects/tflite/browsing.json";

export interface Spellings {
  prefixes: string[];
  /** Words after which a number is a builtin's code. */
  codeAfter: string[];
  /** By op. One with a space in it is a phrase. */
  aliases: Record<string, string[]>;
}

export interface Browsing {
  title: string;
  types: string[];
  /** Patterns of ops by family. The longest pattern that covers an op decides, here and in `typedBy`. */
  families: Record<string, string[]>;
  typedBy: { operands: string[]; ops: string[] }[];
  /** The runtime's messages, by the name of the rule that explains them on every backend. */
  explains: Record<string, string[]>;
  spellings: Spellings;
}

const BY_DIALECT: Record<string, Browsing> = { tflite, tensorflow };

export const browsingOf = (dialect: string): Browsing => BY_DIALECT[dialect] as Browsing;
