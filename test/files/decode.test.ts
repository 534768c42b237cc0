import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decodeAs, decodeText } from '../../src/files/decode.js';

const bytesOf = (text) => Buffer.from(text, 'latin1');

test('any text survives UTF-8, and UTF-16 with a byte order mark', () => {
  const texts = fc.string({ unit: 'binary' }).filter((text) => !text.startsWith('\ufeff'));
  const survives = (text) => {
    const utf16 = () => Buffer.from(`\ufeff${text}`, 'utf16le');
    const saved = [Buffer.from(text), Buffer.from(`\ufeff${text}`), utf16(), utf16().swap16()];
    expect(saved.map(decodeText)).toEqual(Array(4).fill(text));
  };
  fc.assert(fc.property(texts, survives), { seed: 1, numRuns: 300 });
});

test('one accented letter in Windows-1252 is read, however short the file', () => {
  for (let code = 0xa0; code <= 0xff; code++) {
    const letter = String.fromCharCode(code);
    for (const text of [letter, `caf${letter}`, `{"a":"${letter}b"}`]) expect(decodeText(bytesOf(text))).toBe(text);
  }
});

test('the quotes, dashes and euro of Windows-1252 are not control characters', () => {
  const bytes = bytesOf('\x93don\x92t\x94 \x96 \x8020');
  expect([decodeText(bytes), decodeAs('cp1252', bytes)]).toEqual(Array(2).fill('“don’t” – €20'));
});

test('a declared encoding may take several bytes a character, and an unknown one is refused', () => {
  expect(decodeAs('Shift_JIS', bytesOf('\x93\xfa\x96\x7b'))).toBe('日本');
  expect(() => decodeAs('none', bytesOf('a'))).toThrow(RangeError);
});
