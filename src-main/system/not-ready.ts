/** What an attempt needs could not be set up. That costs the one attempt, and is not held against the agent. */
export class NotReady extends Error {}
