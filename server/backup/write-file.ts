import { createHash } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { open, rename, rm } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import { BACKUP_FORMAT, MAGIC, type Batch, type Header } from './format';

async function* textOf(header: Header, batches: AsyncIterable<Batch>): AsyncGenerator<string> {
  const hash = createHash('sha256');
  const hashed = (lines: string[]): string => {
    const text = `${lines.join('\n')}\n`;
    hash.update(text);
    return text;
  };
  yield hashed([JSON.stringify([MAGIC, BACKUP_FORMAT.current, header])]);
  let current: string | undefined;
  for await (const { table, columns, rows } of batches) {
    if (table !== current) yield hashed([JSON.stringify(['table', table, columns])]);
    current = table;
    yield hashed(rows);
  }
  yield `${JSON.stringify(['sha256', hash.digest('hex')])}\n`;
}

/** The file appears only when it is whole and on the disk. It holds sign-ins, so only its owner may read it. */
export async function writeBackupFile(
  file: string,
  header: Header,
  batches: AsyncIterable<Batch>,
): Promise<void> {
  const draft = `${file}.${process.pid}.part`;
  try {
    await pipeline(
      textOf(header, batches),
      createGzip({ level: 4 }),
      createWriteStream(draft, { mode: 0o600 }),
    );
    const written = await open(draft, 'r+');
    await written.sync().finally(() => written.close());
    await rename(draft, file);
  } catch (error) {
    await rm(draft, { force: true });
    throw error;
  }
}
