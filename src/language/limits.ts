/** Bounds on rule files, each far above what a real pack needs. `docs/editing.md` states them. */
export const LIMITS = {
  fileBytes: 1 << 20,
  /** Values in a file once its aliases are written out. */
  fileValues: 200_000,
  /** Characters in those values. */
  fileText: 1 << 23,
  fileDepth: 40,
  conditionLength: 4000,
  conditionDepth: 100,
  /** Terms in a condition once its helpers are written out. */
  conditionTerms: 50_000,
  /** Lists in lists. Each level multiplies the size of a value that a report prints. */
  listDepth: 4,
  helperDepth: 40,
  lets: 100,
  /** Characters in all blocks, and terms in all conditions, once everything is written out for each op. */
  packText: 10_000_000,
  packTerms: 2_000_000,
  /** Items in one op's mapping once its templates are written out. */
  mappingItems: 1000,
  templateDepth: 10,
  /** Reported for one pack. */
  errors: 500,
} as const;
