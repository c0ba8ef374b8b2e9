// Takes a run through the rounds of `--repeat auto`.
import type { Auto } from '../../../src-shared/policy/auto.ts'
import { LETTERS, Play } from '../../../src-shared/policy/play.ts'
import { leaningOf } from '../../../src-shared/policy/weigh.ts'
import type { RunEvent } from '../../../src-shared/results/events.ts'
import type { Run } from '../../../src-shared/results/run.ts'
import { attemptRows } from '../../store/attempts.ts'
import { getRun, saveDetails } from '../../store/runs.ts'
import type { Store } from '../../store/sqlite.ts'
import { cellsIn, jobAt, type Plan, type PlannedCell, type PlannedJob } from './plan.ts'
import { Upcoming } from './upcoming.ts'

function recordOf(auto: Auto, { outcomes, round: { stopped, weight } }: Play): Auto {
  const leaning = stopped === 'regressed' ? 1 : stopped === 'cleared' ? -1 : weight ? leaningOf(weight, auto.alpha) : 0
  return { ...auto, outcomes, stopped, leaning }
}

/** `make` returns once its attempts are stored, or the run was stopped. A round that is left unfinished is resumed. */
export async function inRounds(
  plan: Plan,
  { run_id, settings }: Run,
  make: (jobs: Iterable<PlannedJob>, upcoming: Upcoming) => Promise<void>,
  { store, onEvent }: { store: Store; onEvent(event: RunEvent): void },
): Promise<void> {
  const auto = settings.auto as Auto
  const cells = cellsIn(plan)
  const play = new Play(auto)
  play.replay(auto.outcomes)

  async function lettersOfRound(): Promise<Map<number, string>> {
    const rows = await attemptRows(store, run_id, { offset: play.outcomes.length, limit: play.round.cells.length })
    return new Map(rows.map(({ position, status }) => [position, LETTERS[status]]))
  }

  while (play.round.stopped === null) {
    const done = await lettersOfRound()
    const wanted = play.asked.filter(({ position }) => !done.has(position))
    const jobs = wanted.values().map((asked) => jobAt(plan, run_id, cells[asked.cell] as PlannedCell, asked))
    await make(jobs, new Upcoming(wanted.map(({ cell }) => (cells[cell] as PlannedCell).chosen.task)))
    const letters = await lettersOfRound()
    if (letters.size < play.round.cells.length) return
    play.advance(({ position }) => letters.get(position) as string)

    const record = recordOf(auto, play)
    const repeat = play.seen.reduce((most, { graded, skipped }) => Math.max(most, graded + skipped), 1)
    // Read again, since a password that came to light may have been taken out of them.
    const stored = (await getRun(store, run_id)).settings
    const planned = record.stopped === null ? auto.max_attempts : record.outcomes.length
    await saveDetails(store, run_id, { settings: { ...stored, repeat, auto: record } }, planned)
    onEvent({ type: 'run.weighed', run_id, leaning: record.leaning, stopped: record.stopped })
  }
}
