targets:
  buggy:
    use: agent.js:buggy
  mended:
    use: agent.js:mended
