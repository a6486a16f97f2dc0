// A ZIP file without compression, since browsers hold back a flood of single downloads.

const CRC_TABLE = Uint32Array.from({ length: 256 }, (_, byte) => {
  let crc = byte;
  for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  return crc;
});

const crc32 = bytes =>
  ~bytes.reduce((crc, byte) => (crc >>> 8) ^ CRC_TABLE[(crc ^ byte) & 255], -1);
const u16 = value => [value & 255, (value >>> 8) & 255];
const u32 = value => [...u16(value), ...u16(value >>> 16)];
const record = (...fields) => Uint8Array.from(fields.flat());

const VERSION = u16(20);
const UTF8_NAMES = u16(0x800);
const STORED = u16(0);
const FIRST_OF_JANUARY_1980 = u32(0x210000);

/** `files` maps names to blobs. */
export async function zip(files) {
  const entries = [];
  const directory = [];
  let offset = 0;
  for (const [text, blob] of files) {
    const name = [...new TextEncoder().encode(text)];
    const crc = crc32(new Uint8Array(await blob.arrayBuffer()));
    const facts = [VERSION, UTF8_NAMES, STORED, FIRST_OF_JANUARY_1980, u32(crc), u32(blob.size),
      u32(blob.size), u16(name.length), u16(0)].flat();
    const header = record(u32(0x04034b50), facts, name);
    entries.push(header, blob);
    directory.push(record(u32(0x02014b50), VERSION, facts, Array(10).fill(0), u32(offset), name));
    offset += header.length + blob.size;
  }
  const end = record(u32(0x06054b50), u32(0), u16(files.size), u16(files.size),
    u32(new Blob(directory).size), u32(offset), u16(0));
  return new Blob([...entries, ...directory, end], { type: 'application/zip' });
}
