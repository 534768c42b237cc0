import { type Content, textOf } from '../change/texts.js';
import { decodeText } from '../files/decode.js';
import { type Engine, MAX_OBJECT_BYTES } from '../git/engine.js';
import type { Repository } from '../git/repository.js';

/** In characters. One commit's texts are mostly the next one's too. */
const MAX_KEPT = 8_000_000;

/** Reads blobs as text, and keeps the latest. */
export class BlobTexts {
  readonly #engine: Engine;
  #recent = new Map<string, Content>();
  #older = new Map<string, Content>();
  #size = 0;

  constructor({ engine }: Repository) {
    engine.keepReader?.();
    this.#engine = engine;
  }

  /** Hands each text over as it arrives. With `keep` false, a whole tree can pass without being held. */
  async each(
    blobs: Iterable<string>,
    receive: (blob: string, content: Content) => void,
    keep: boolean = true,
  ): Promise<void> {
    const unread: string[] = [];
    for (const blob of new Set(blobs)) {
      const content = this.#recent.get(blob) ?? this.#older.get(blob);
      if (content) receive(blob, content);
      else unread.push(blob);
    }
    await this.#engine.read(unread, (bytes, index) => {
      const content = textOf(bytes);
      if (keep) this.#keep(unread[index], content);
      receive(unread[index], content);
    });
  }

  async all(blobs: Iterable<string>): Promise<Map<string, Content>> {
    const contents = new Map<string, Content>();
    await this.each(blobs, (blob, content) => contents.set(blob, content));
    return contents;
  }

  /** A text of up to the size of any object that is read. */
  async large(blob: string): Promise<string | undefined> {
    let text: string | undefined;
    await this.#engine.read([blob], (bytes) => {
      if (bytes && bytes.length < MAX_OBJECT_BYTES) text = decodeText(bytes).replaceAll('\r\n', '\n');
    });
    return text;
  }

  #keep(blob: string, content: Content): void {
    if (this.#size > MAX_KEPT) [this.#older, this.#recent, this.#size] = [this.#recent, new Map(), 0];
    this.#size += 'text' in content ? content.text.length : 0;
    this.#recent.set(blob, content);
  }
}
