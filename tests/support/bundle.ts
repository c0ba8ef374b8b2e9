import { createHash, createPublicKey, generateKeyPairSync, sign } from 'node:crypto'
import { buffer } from 'node:stream/consumers'
import { crc32, deflateRawSync } from 'node:zlib'
import { openPromise } from 'yauzl'

export const sha256 = (content) => createHash('sha256').update(content).digest('hex')

/** A zip's files, by name. */
export async function unzip(file) {
  const zip = await openPromise(file, { autoClose: false })
  const files = new Map()
  for await (const entry of zip.eachEntry())
    files.set(entry.fileName, await buffer(await zip.openReadStreamPromise(entry)))
  zip.close()
  return files
}

function fields(...pairs) {
  return Buffer.concat(
    pairs.map(([bytes, value]) => {
      const field = Buffer.alloc(bytes)
      field.writeUIntLE(value, 0, bytes)
      return field
    }),
  )
}

/** Zips `[name, content, {size, mode, localName}]` entries with none of the checks that a zip library makes. */
export function zip(entries) {
  const bodies = []
  const directory = []
  let offset = 0
  for (const [name, content, { size, mode = 0o100644, localName = name } = {}] of entries) {
    const bytes = Buffer.from(content)
    const packed = deflateRawSync(bytes)
    const sizes = fields([4, crc32(bytes)], [4, packed.length], [4, size ?? bytes.length])
    const head = (path) => [
      fields([2, 20], [2, 0x800], [2, 8], [2, 0], [2, 33]),
      sizes,
      fields([2, Buffer.byteLength(path)], [2, 0]),
    ]
    const body = Buffer.concat([fields([4, 0x04034b50]), ...head(localName), Buffer.from(localName), packed])
    const tail = fields([2, 0], [2, 0], [2, 0], [2, 0], [2, mode], [4, offset])
    directory.push(Buffer.concat([fields([4, 0x02014b50], [2, 0x314]), ...head(name), tail, Buffer.from(name)]))
    bodies.push(body)
    offset += body.length
  }
  const listing = Buffer.concat(directory)
  const counts = fields([2, directory.length], [2, directory.length], [4, listing.length], [4, offset], [2, 0])
  return Buffer.concat([...bodies, listing, fields([4, 0x06054b50], [4, 0]), counts])
}

/** Someone who edits a bundle and signs it again, written from the DSSE and in-toto specifications. */
export function forger() {
  const { privateKey } = generateKeyPairSync('ed25519')
  const pem = createPublicKey(privateKey).export({ type: 'spki', format: 'pem' })
  function resign(original) {
    const files = new Map(original).set('key.pem', Buffer.from(pem))
    const { payloadType, payload } = JSON.parse(files.get('envelope.json'))
    files.delete('envelope.json')
    const subject = [...files].map(([name, content]) => ({ name, digest: { sha256: sha256(content) } }))
    const body = Buffer.from(JSON.stringify({ ...JSON.parse(Buffer.from(payload, 'base64')), subject }))
    const signed = Buffer.concat([Buffer.from(`DSSEv1 ${payloadType.length} ${payloadType} ${body.length} `), body])
    const signatures = [{ sig: sign(null, signed, privateKey).toString('base64url') }]
    return files.set('envelope.json', JSON.stringify({ payloadType, payload: body.toString('base64url'), signatures }))
  }
  return { pem, resign }
}

export const linesOf = (files, name) =>
  String(files.get(name))
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))

/** Has `change` edit a JSON file, or the list of a JSON Lines file's values, in place. */
export function edit(files, name, change) {
  const isLines = name.endsWith('.jsonl')
  const value = isLines ? linesOf(files, name) : JSON.parse(files.get(name))
  change(value)
  files.set(name, isLines ? value.map((line) => `${JSON.stringify(line)}\n`).join('') : JSON.stringify(value))
}
