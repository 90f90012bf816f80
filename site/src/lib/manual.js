/** The pages of docs/, those on single backends last. */
export const manual = Object.entries(import.meta.glob("../../docs/**/*.md", { eager: true }))
  .map(([file, page]) => {
    const slug = file.slice("../../docs/".length, -".md".length);
    const headings = page.getHeadings();
    return {
      slug,
      path: `manual/${slug}/`,
      title: headings[0]?.text ?? slug,
      headings,
      rawContent: page.rawContent,
      compiledContent: page.compiledContent,
    };
  })
  .sort((a, b) => a.slug.includes("/") - b.slug.includes("/") || a.title.localeCompare(b.title));
