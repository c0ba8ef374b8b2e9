// Zod tries `new Function` unless it is told not to, which the page's policy reports as a violation. It takes its
// settings from here once a screen loads it; importing it to call `config` would put it in the first screen's script.
Object.assign(globalThis, { __zod_globalConfig: { jitless: true } })
