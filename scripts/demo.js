import { handOverToCli } from './setup/hand-over.js'
import { reportFailure } from './setup/messages.js'
import { prepare } from './setup/prepare.js'

prepare(['build'])
  .then(({ node }) => handOverToCli(node, ['demo', ...process.argv.slice(2)], process.env.INIT_CWD))
  .catch(reportFailure)
