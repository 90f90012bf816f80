/** The ways in which models are converted. */

/** `marks`: a node is written in the recipe if an operand has this type. */
export const RECIPES = {
  float32: { says: "No quantization.", marks: "FLOAT32" },
  float16: { says: "Float16 weights, each behind a DEQUANTIZE, and float32 activations.", marks: "FLOAT32" },
  dynamic: { says: "Dynamic range: int8 weights and float32 activations.", marks: "INT8" },
  int8: { says: "Int8 weights and activations.", marks: "INT8" },
  int16x8: { says: "Int8 weights and int16 activations.", marks: "INT16" },
  int4: { says: "Int4 weights with a scale for each channel, and float32 activations.", marks: "INT4" },
} as const;

export type Recipe = keyof typeof RECIPES;
export const RECIPE_NAMES = Object.keys(RECIPES) as Recipe[];
