// The program that stands for a stdio server in the agent's file. It joins its input and output to Checkride.

// Importing node:http would also load Node's WebSocket client, which doubles this program's time to start.
const { get } = process.getBuiltinModule('node:http')

function fail(why: string): void {
  console.error(`Checkride's stand-in for this MCP server could not connect: ${why}.`)
  process.exit(1)
}

get(process.argv[2] ?? '', { headers: { connection: 'upgrade', upgrade: 'mcp-stdio' }, agent: false })
  .on('upgrade', (_, socket, head) => {
    process.stdout.write(head)
    process.stdin.pipe(socket.setNoDelay()).pipe(process.stdout)
    socket.on('error', () => {}).on('close', () => process.stdout.write('', () => process.exit()))
  })
  .on('response', () => fail('its attempt is over'))
  .on('error', ({ message }) => fail(message))
