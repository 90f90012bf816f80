/** A `types` table as a sentence, from the text of its rows. The engine words it again with one target's rows. */
export function tableSentence(rows: string[]): string {
  return rows.length === 0 ? "No type is accepted on this target." : `The ${rows.join("; or the ")}.`;
}
