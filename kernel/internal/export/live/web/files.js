// A file system in memory, behind the calls that Go's syscall package makes of Node's.

/**
 * @typedef {object} Device A file that is a stream.
 * @property {(bytes: Uint8Array) => void} [write]
 * @property {(into: Uint8Array, done: (count: number) => void) => void} [read]
 */

/** @typedef {Device & {bytes: Uint8Array, size: number}} MemoryFile Past size, bytes holds zeros. */

process.cwd = () => "/"; // the tools ask for it
const noFiles = fs;
const openFlags = { O_WRONLY: 1, O_RDWR: 2, O_CREAT: 64, O_EXCL: 128, O_TRUNC: 512, O_APPEND: 1024, O_DIRECTORY: 65536 };
const maxWritten = 256 << 20; // by one program, to all its files

/**
 * @param {Uint8Array | Device} content
 * @returns {MemoryFile}
 */
export function memoryFile(content) {
  return content instanceof Uint8Array ? { bytes: content, size: content.length } : { ...content, bytes: new Uint8Array(), size: 0 };
}

/**
 * Returns a file system of the given files, to which it adds. It has no folders.
 * @param {Map<string, MemoryFile>} files
 * @param {Device[]} standard input, output and error
 */
export function fileSystem(files, standard) {
  const opened = new Map(standard.map((device, fd) => [fd, { file: memoryFile(device), at: 0, append: false }]));
  let lastFD = opened.size;
  let room = maxWritten;

  /** @type {(code: string) => never} */
  const fail = (code) => {
    throw { code };
  };
  /** @param {number} fd */
  const handle = (fd) => opened.get(fd) ?? fail("EBADF");
  /** @param {string} path */
  const named = (path) => files.get(path) ?? fail("ENOENT");
  /** @param {MemoryFile} file */
  const describe = ({ size }) => ({
    ...{ dev: 0, ino: 0, mode: 0o100644, nlink: 1, uid: 0, gid: 0, rdev: 0, size, blksize: 4096, blocks: 0 },
    ...{ atimeMs: 0, mtimeMs: 0, ctimeMs: 0, isDirectory: () => false },
  });

  /** @type {(file: MemoryFile, size: number) => void} */
  function resize(file, size) {
    if (size - file.size > room) fail("ENOSPC");
    room -= size - file.size;
    if (size > file.bytes.length) {
      const larger = new Uint8Array(Math.max(size, 2 * file.bytes.length));
      larger.set(file.bytes);
      file.bytes = larger;
    }
    file.bytes.fill(0, size, file.size);
    file.size = size;
  }

  /** @type {Record<string, (...args: any[]) => unknown>} */
  const calls = {
    open(path, flags) {
      if (flags & openFlags.O_EXCL && files.has(path)) fail("EEXIST");
      if (flags & openFlags.O_CREAT && !files.has(path)) files.set(path, memoryFile({}));
      const file = named(path);
      if (flags & openFlags.O_TRUNC) resize(file, 0);
      opened.set(++lastFD, { file, at: 0, append: Boolean(flags & openFlags.O_APPEND) });
      return lastFD;
    },
    close: (fd) => opened.delete(fd),
    stat: (path) => describe(named(path)),
    lstat: (path) => describe(named(path)),
    fstat: (fd) => describe(handle(fd).file),
    ftruncate: (fd, size) => resize(handle(fd).file, size),
    unlink: (path) => files.delete(path) || fail("ENOENT"),
    read(fd, into, _offset, length, position) {
      const open = handle(fd);
      const from = position ?? open.at;
      const bytes = open.file.bytes.subarray(from, Math.min(from + length, open.file.size));
      into.set(bytes);
      if (position === null) open.at += bytes.length;
      return bytes.length;
    },
    write(fd, bytes, _offset, length, position) {
      const open = handle(fd);
      if (open.file.write) {
        open.file.write(bytes);
        return length;
      }
      const from = open.append ? open.file.size : (position ?? open.at);
      resize(open.file, Math.max(open.file.size, from + length));
      open.file.bytes.set(bytes, from);
      if (position === null) open.at = from + length;
      return length;
    },
  };

  /** @type {Record<string, (...args: any[]) => void>} */
  const withCallbacks = {};
  for (const [name, call] of Object.entries(calls)) {
    withCallbacks[name] = (...args) => {
      const done = args.pop();
      const stream = name === "read" && opened.get(args[0])?.file.read;
      if (stream) return stream(args[1], (count) => done(null, count));
      let result;
      try {
        result = call(...args);
      } catch (error) {
        return done(error);
      }
      done(null, result);
    };
  }
  /** The runtime writes its last words with this, from its own memory. @type {(fd: number, bytes: Uint8Array) => unknown} */
  const writeSync = (fd, bytes) => calls.write(fd, bytes.slice(), 0, bytes.length, null);
  return { ...noFiles, ...withCallbacks, writeSync, constants: openFlags };
}
