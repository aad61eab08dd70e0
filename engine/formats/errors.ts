/** A file cannot be read. The message says why, in words that follow the file's name. */
export class FormatError extends Error {}
