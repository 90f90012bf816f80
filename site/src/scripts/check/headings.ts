/** Of the table of all backends, in the page and in Markdown. */
export const OVERVIEW_HEADINGS = ["Backend", "Verdict", "Nodes", "Work", "Runs as", "First to fix"];
