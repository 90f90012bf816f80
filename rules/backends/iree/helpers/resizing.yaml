# yaml-language-server: $schema=../../../schema/helpers.schema.json
# TOSA scales an axis by a fraction, which the converter writes as twice its lowest terms.
"gcd(a: int, b: int)": max(range(1, min(a, b) + 1).filter(d, a % d == 0 && b % d == 0))
"corners(length: int, resized: int)": "options.align_corners && length > 1 && resized > 1 ? 1 : 0"
"scaleNumerator(length: int, resized: int)": >-
  length == 1 ? resized
  : cel.bind(c, corners(length, resized), 2 * (resized - c) / gcd(resized - c, length - c))
