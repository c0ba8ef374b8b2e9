import * as z from 'zod'
import { LIMITS } from '../../../src-shared/limits.ts'
import { compare } from '../../../src-shared/results/compare.ts'
import { DEFAULT_MAX_UNPAIRED, judgeComparison } from '../../../src-shared/results/regression-gate.ts'
import type { Run } from '../../../src-shared/results/run.ts'
import { exportBundle } from '../../evidence/export.ts'
import { type Results, storedResults } from '../../reports/results.ts'
import { attemptPage } from '../../store/attempt-page.ts'
import { findRun, listRuns } from '../../store/runs.ts'
import type { Store } from '../../store/sqlite.ts'
import type { Audience } from '../audience.ts'
import { bodyText, parseBody } from '../body.ts'
import { Refusal } from '../refusal.ts'
import { download, mediaTypes, reportDownload } from './download.ts'
import { postedPack } from './posted-pack.ts'
import { checked, type Route, route } from './route.ts'
import { runEvents } from './run-events.ts'
import { restRun } from './run-view.ts'
import type { ScenarioDrafter } from './scenarios.ts'
import {
  acceptedSchema,
  bundleSchema,
  compareSchema,
  newRunSchema,
  pageSchema,
  type RestRun,
  reportSchema,
  runPageSchema,
  runSchema,
} from './schemas.ts'
import type { ServedRuns } from './served-runs.ts'

interface Means {
  store: Store
  runs: ServedRuns
  audience: Audience
  withScenarios: ScenarioDrafter
}

const RUNS = '/api/v1/runs'

export function restRoutes({ store, runs, audience, withScenarios }: Means): Route[] {
  async function runAt(reference: string): Promise<Run> {
    const run = await findRun(store, reference)
    if (run) return run
    throw new Refusal(404, { message: `there is no run "${reference}"`, fix: `GET ${RUNS} lists them` })
  }
  const resultsAt = async (reference: string): Promise<Results> => storedResults(store, await runAt(reference))

  async function after(change: (run: Run) => Promise<void>, reference: string): Promise<RestRun> {
    const run = await runAt(reference)
    await change(run)
    return restRun(store, await runAt(run.run_id))
  }

  return [
    route({
      method: 'post',
      path: RUNS,
      summary: 'Start a run',
      body: newRunSchema,
      answers: acceptedSchema,
      status: 202,
      async handle({ context }) {
        const text = await bodyText(context, LIMITS.restBodyBytes)
        const request = checked(newRunSchema, parseBody(text))
        const pack = postedPack(request, text)
        // Planned before any drafting too, so that a request that would be refused costs nothing.
        let plan = runs.plan(pack, request)
        if (request.scenarios)
          plan = runs.plan(await withScenarios(pack, request.scenarios, context.req.raw.signal), request)
        const { run_id } = await runs.start(plan, request)
        context.header('location', `${RUNS}/${run_id}`)
        return { run_id, status: 'running' }
      },
    }),
    route({
      method: 'get',
      path: RUNS,
      summary: 'List runs, newest first',
      query: pageSchema,
      answers: z.array(runSchema),
      async handle({ query: { offset, limit }, context }) {
        const all = await listRuns(store)
        context.header('x-total-count', String(all.length))
        return Promise.all(all.slice(offset, offset + limit).map((run) => restRun(store, run)))
      },
    }),
    route({
      method: 'get',
      path: `${RUNS}/{id}`,
      summary: 'Get a run, with a page of its attempts',
      query: pageSchema,
      answers: runPageSchema,
      async handle({ id, query }) {
        const run = await runAt(id)
        const results = await attemptPage(store, run.run_id, query)
        const next = query.offset + results.length
        return { ...(await restRun(store, run)), results, next_offset: next < run.attempts ? next : null }
      },
    }),
    route({
      method: 'post',
      path: `${RUNS}/{id}/cancel`,
      summary: 'Stop a run, keeping its finished attempts',
      answers: runSchema,
      handle: ({ id }) => after((run) => runs.cancel(run), id),
    }),
    route({
      method: 'post',
      path: `${RUNS}/{id}/resume`,
      summary: 'Go on with a run that was cancelled or could not reach its agent',
      answers: runSchema,
      handle: ({ id }) => after((run) => runs.resume(run), id),
    }),
    route({
      method: 'get',
      path: `${RUNS}/{id}/events`,
      summary: 'Follow a run until it ends',
      answers: ['text/event-stream'],
      handle: async ({ id }) => runEvents(store, audience, (await runAt(id)).run_id),
    }),
    route({
      method: 'get',
      path: `${RUNS}/{id}/report`,
      summary: "Download any of a run's outputs",
      query: reportSchema,
      answers: mediaTypes(reportSchema.shape.format.unwrap().options),
      async handle({ id, query }) {
        const results = await resultsAt(id)
        return reportDownload(results.summary.run_id, results, query.format)
      },
    }),
    route({
      method: 'get',
      path: `${RUNS}/{id}/bundle`,
      summary: "Download a run's evidence, signed with the server's key",
      query: bundleSchema,
      answers: ['application/zip'],
      async handle({ id, query: { baseline, screenshots }, context }) {
        const run = await runAt(id)
        const chosen = [...(baseline === undefined ? [] : [await runAt(baseline)]), run].map((one) => ({
          run: one,
          store,
        }))
        return download(`${run.run_id}.checkride`, 'application/zip', (output) =>
          exportBundle({ runs: chosen, output, screenshots, signal: context.req.raw.signal }),
        )
      },
    }),
    route({
      method: 'get',
      path: '/api/v1/compare',
      summary: 'Compare two runs',
      query: compareSchema,
      answers: mediaTypes(compareSchema.shape.format.unwrap().options),
      async handle({ query: { alpha, max_unpaired = DEFAULT_MAX_UNPAIRED, max_skipped, format, ...named } }) {
        const [baseline, candidate] = [await resultsAt(named.baseline), await resultsAt(named.candidate)]
        const comparison = compare(baseline, candidate, alpha)
        const gate = judgeComparison(comparison, { alpha: alpha ?? null, max_unpaired }, max_skipped)
        return reportDownload('comparison', { baseline, candidate, comparison, gate }, format)
      },
    }),
  ]
}
