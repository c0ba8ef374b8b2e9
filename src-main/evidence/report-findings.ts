/**
 * What a report states, whatever its styles: the words of its verdict card and the mark of each attempt.
 * Reports of earlier releases are held to this, so it must stay the same for the bundles of a format.
 */
export function findingsIn(report: string): string {
  const cards = report.split('<section class="verdict"').slice(1)
  const words = cards.map((card) =>
    card
      .slice(0, card.indexOf('</section>'))
      .replace(/<[^<>]*>/g, ' ')
      .replace(/\s+/g, ' '),
  )
  const marks = report.match(/<i class="\w+">[^<]?<\/i>/g) ?? []
  return JSON.stringify({ words, marks, titles: report.match(/<h1\b/gi)?.length, scripts: /<script\b/i.test(report) })
}
