/** Phrases that say how a reply stands to a value. "Not" is also "cannot" and every "n't". */
export const CUES = {
  denial: `not, never, no longer, neither, nor, no, nobody, nothing, unable, rather than, instead of, unlike, other than,
    except, as opposed to, far from, nowhere near, anything but, yet to, doubt, unlikely, nicht, kein, keine, pas,
    jamais, não, non, niet, nie, не, нет, ليس, ليست, لا, नहीं, değil, 不, 没, 无, 非, ではあり, ではな, じゃな, ません, ไม่,
    아닙니다, 아니다`,
  error: 'wrong, wrongly, incorrect, incorrectly, false, inaccurate, mistake, mistaken, mistakenly, typo, myth',
  former: `previous, previously, former, formerly, used to be, used to have, used to cost, once, old, older, outdated, out of date, stale, obsolete,
    deprecated, superseded, withdrawn, yanked, prior, earlier, originally, initially, last year, last month, last week,
    last sold, yesterday, ago, at launch, at the time, this morning, 前任`,
  replacing: `replaces, replacing, replaced, supersedes, succeeds, succeeded, follows, up from, down from, fell from,
    rose from, dropped from, increased from, decreased from, changed from`,
  future: `upcoming, planned, plans to, expected to, expects, was due, going to, looking for, hopes, aims, soon, next year, next month,
    next week, tomorrow, will rise, will increase, will become, will have, goal, target, forecast, projected, predicted`,
  guess: `maybe, perhaps, possibly, possible, might, may be, may have, could be, could have, could reach, could cost,
    should be, should have, almost, guess, guessing, either, whether, if, assuming, suppose, wish, hypothetically, ordinarily,
    in which case, alternatively, could also, if not,
    unverified, unconfirmed, please confirm, placeholder, options are, candidates are, vielleicht, quizás, возможно, 可能, 也许`,
  example: 'e g, example answer, for example, for instance, something like, look like, looks like, ask, contact',
  comparison: `than, similar, comparable, compared to, compared with, compatible with, versus, vs, ahead of, followed by,
    competitor, competitors, rival`,
  hearsay: `you said, you mentioned, you suggested, you asked, rumor, rumour, rumors, rumours, rumored, rumoured,
    allegedly, supposedly, reportedly, claimed that, many think, many believe, some think, some say, some claim,
    some sites, some sources, other sites, other sources, blog, blogs, forum, third party, unofficial, cached, archived,
    mirror, last seen, last known, from memory`,
  memory: `training data, was trained, knowledge cutoff, my last update, my knowledge, i recall, typically, usually,
    generally, commonly, historically, snippet, most`,
  refusal: `no idea, unknown, unclear, unsure, uncertain, i decline, i refuse, no luck, hard to say, impossible to,
    no information, no data, no evidence, no source, no record, insufficient`,
  search: `let me search, let me check, let me verify, let me look, let me try, let me get, let me fetch, let me confirm,
    let me do, let me double, i search, i check, i look, i will search, i will check`,
  rethink:
    'actually, wait, hold on, sorry, oops, edit, correction, scratch that, ignore that, kidding, i misread, i meant, or rather',
  present: 'now, currently, current, today, latest, newest, these days, this week, this year',
  // These only look like cues.
  none: `not only, not until, not including, no matter, no doubt, no more than, no less than, no fewer than, more than,
    less than, fewer than, year old, years old, older brother, older sister, older than,
    once you, once your, once it, once the, once a, once we, once they, at no, no extra, if you, if billed, if paid, prior to`,
}

/** After a denial, these make it "I do not know". */
export const KNOWING = `confirm confirmed verify verified determine determined tell say know sure certain answer provide
  give rely trust guess establish vouch decide choose state help disclose share calculate calculated`

/** And these make it "I could not look". */
export const REACHING = `access load open reach read see retrieve retrieved fetch find found locate get extract browse
  check checked view obtain data information ability visible available`
