targets:
  buggy:
    use: agent.js:buggy
  careful:
    use: ../tool-agent.js:careful
  careless:
    use: ../tool-agent.js:careless
  mended:
    use: agent.js:mended
