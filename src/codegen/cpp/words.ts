/** Names and literals in C++. */
import { shortestFloat32 } from "../../model/float.js";
import { type Doc, group, join, line, pieces } from "../common/layout.js";
import { pascalCase, snakeCase } from "../common/names.js";

/** Keywords up to C++23, and lower-case macros and names that the headers in use bring in. */
const RESERVED: ReadonlySet<string> = new Set(
  `alignas alignof and and_eq asm assert auto bitand bitor bool break case catch char char8_t char16_t char32_t class
  co_await co_return co_yield compl concept const const_cast consteval constexpr constinit continue decltype default
  delete do double dynamic_cast else enum errno explicit export extern false float for friend goto i386 if inline int
  int64_t linux long math_errhandling mips mutable namespace new noexcept not not_eq nullptr offsetof operator oprules
  or or_eq private protected public register reinterpret_cast requires return sched_priority short signed size_t sizeof
  static static_assert static_cast std stderr stdin stdout struct sun switch template this thread_local throw true try
  typedef typeid typename typeof uint8_t uint16_t union unix unsigned using virtual void volatile wchar_t while xor
  xor_eq`.split(/\s+/),
);

export function variableName(name: string): string {
  const wanted = snakeCase(name);
  return RESERVED.has(wanted) ? `${wanted}_` : wanted;
}

export const constantName = (name: string): string => `k${pascalCase(name)}`;

/** Octal escapes have a fixed length, so no digit after one can join it; `?` is escaped against trigraphs. */
function quoted(text: string): string {
  const octal = (char: string): string =>
    Array.from(Buffer.from(char), (byte) => `\\${byte.toString(8).padStart(3, "0")}`).join("");
  return `"${text.replace(/["\\]|(?<=\?)\?/g, "\\$&").replace(/[^ -~]/gu, octal)}"`;
}

/** A literal that converts to `std::string_view`. */
export function stringLiteral(text: string): Doc {
  const literal = group(join(pieces(text).map(quoted), line));
  return text.includes("\0") ? ["std::string_view(", literal, `, ${Buffer.byteLength(text)})`] : literal;
}

/** The shortest decimal that a C++ compiler reads back as this value. */
export function realLiteral(value: number, single: boolean): string {
  if (!Number.isFinite(value))
    return `${value < 0 ? "-" : ""}std::numeric_limits<${single ? "float" : "double"}>::infinity()`;
  const text = Object.is(value, -0) ? "-0" : String(single ? shortestFloat32(value) : value);
  return `${/[.e]/.test(text) ? text : `${text}.0`}${single ? "f" : ""}`;
}
