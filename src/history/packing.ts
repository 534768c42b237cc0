// Values as bytes, for the cache. `v8.serialize` would copy every column of a table, and `deserialize` most of them again.
// So large ones follow the serialised rest as they are, each at a multiple of eight bytes, and are used where they lie.
import { DefaultDeserializer, DefaultSerializer } from 'node:v8';

type Column = Buffer | Int32Array | Float64Array;

const ALIGNMENT = 8;
/** A smaller array is not worth a write of its own. */
const LEAST_BYTES = 65_536;
const READERS = {
  Buffer: (bytes: Buffer): Column => bytes,
  Int32Array: ({ buffer, byteOffset, length }: Buffer): Column => new Int32Array(buffer, byteOffset, length / 4),
  Float64Array: ({ buffer, byteOffset, length }: Buffer): Column => new Float64Array(buffer, byteOffset, length / 8),
};
type Kind = keyof typeof READERS;
const KINDS = Object.keys(READERS) as Kind[];

function paddingAfter(length: number): number {
  return (ALIGNMENT - (length % ALIGNMENT)) % ALIGNMENT;
}

/** The parts share memory with the value's columns, which must not change until they are written. */
export function pack(value: unknown): Uint8Array[] {
  const columns: Uint8Array[] = [];
  const serializer = new DefaultSerializer() as DefaultSerializer & { _writeHostObject(view: Column): void };
  const writeWithin = serializer._writeHostObject.bind(serializer);
  serializer._writeHostObject = (view) => {
    const kind = view.byteLength < LEAST_BYTES ? -1 : KINDS.indexOf(view.constructor.name as Kind);
    serializer.writeUint32(kind + 1);
    if (kind < 0) return writeWithin(view);
    serializer.writeDouble(view.byteLength);
    columns.push(new Uint8Array(view.buffer, view.byteOffset, view.byteLength));
  };
  serializer.writeHeader();
  serializer.writeValue(value);
  const rest = serializer.releaseBuffer();
  const size = new Uint8Array(Float64Array.of(rest.length).buffer);
  return [size, rest, ...columns].flatMap((part) => [part, new Uint8Array(paddingAfter(part.length))]);
}

/** `bytes` must start at a multiple of eight in their buffer. */
export function unpack(bytes: Buffer): unknown {
  let at = 0;
  const next = (length: number): Buffer => {
    const part = bytes.subarray(at, at + length);
    at += length + paddingAfter(length);
    return part;
  };
  const [size] = READERS.Float64Array(next(ALIGNMENT));
  const deserializer = new DefaultDeserializer(next(size)) as DefaultDeserializer & { _readHostObject(): Column };
  const readWithin = deserializer._readHostObject.bind(deserializer);
  deserializer._readHostObject = () => {
    const kind = deserializer.readUint32() - 1;
    return kind < 0 ? readWithin() : READERS[KINDS[kind]](next(deserializer.readDouble()));
  };
  deserializer.readHeader();
  return deserializer.readValue();
}

/** Many arrays as one, each under a key that has no space. */
export interface Slices {
  keys: string;
  ends: Int32Array;
  numbers: Int32Array;
}

export function sliced(entries: readonly [key: string, numbers: Int32Array][]): Slices {
  const numbers = new Int32Array(entries.reduce((sum, [, some]) => sum + some.length, 0));
  const ends = new Int32Array(entries.length);
  let end = 0;
  for (const [index, [, some]] of entries.entries()) {
    numbers.set(some, end);
    end += some.length;
    ends[index] = end;
  }
  return { keys: entries.map(([key]) => key).join(' '), ends, numbers };
}

/** Adds each array to a map, where it lies. */
export function unsliced({ keys, ends, numbers }: Slices, into: Map<string, Int32Array>): void {
  const list = keys.split(' ');
  for (let at = 0; at < ends.length; at++) into.set(list[at], numbers.subarray(at === 0 ? 0 : ends[at - 1], ends[at]));
}
