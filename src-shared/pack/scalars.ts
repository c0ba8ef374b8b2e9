import * as z from 'zod'

/** Keeps what was typed: the pack readers hand over `1.10`, `007` and `no` as text wherever text is wanted. */
export const text = z.string().regex(/\S/)

/** The pack readers accept one item in place of a list of one. */
export const textList = z.array(text)

export const flag = z.boolean()

/** At most a day, which also keeps timers inside their 32-bit range. */
export const seconds = z.number().positive().max(86_400)

export const jsonObject = z.record(z.string(), z.json())

export const textMap = z.record(z.string(), z.string())
