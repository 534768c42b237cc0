// The standard's rules that span several fields, each as JSON Schema with the words for a breach of it.

type Schema = Record<string, unknown>;

export const FULL_COMMIT_ID = /^(?:[0-9a-f]{40}|[0-9a-f]{64})$/;

const object = (rest: Schema): Schema => ({ type: 'object', ...rest });
const field = (name: string, schema: Schema): Schema => object({ properties: { [name]: schema } });
const having = (...required: string[]): Schema => object({ required });
const somePair = (pair: Schema): Schema => ({ type: 'array', contains: pair });
const everyPair = (pair: Schema): Schema =>
  field('generated', field('coChange', { type: 'array', items: object(pair) }));

const whenObserved = (then: Schema): Schema =>
  field('generated', { if: { ...having('coChange'), ...field('coChange', somePair(having('support'))) }, then });

const versionIs = (version: string): Schema => ({
  if: field('generated', field('specVersion', { const: version })),
  // biome-ignore lint/suspicious/noThenProperty: a keyword of JSON Schema
  then: field('version', { const: version }),
});

export const STANDARD_RULES: [breach: string, schema: Schema][] = [
  ['must equal generated.specVersion', { allOf: [versionIs('0.3'), versionIs('0.4')] }],
  ['has both "rate" and "support", and may have only one', everyPair({ not: having('rate', 'support') })],
  ['has neither "rate" nor "support"', everyPair({ anyOf: [having('rate'), having('support')] })],
  ['has "rate", so it needs "generated"', everyPair({ dependentRequired: { rate: ['generated'] } })],
  [
    'must be at least 1 in a pair with "support"',
    everyPair({ dependentSchemas: { support: field('occurrences', { type: 'number', minimum: 1 }) } }),
  ],
  [
    'mixes the legacy form, with "rate", and the observation form, with "support"',
    field(
      'generated',
      field('coChange', {
        not: { allOf: [somePair({ ...having('rate'), not: having('support') }), somePair(having('support'))] },
      }),
    ),
  ],
  ['needs "basisRevision", because its pairs have "support"', whenObserved(having('basisRevision'))],
  [
    'must be a full commit id in lower case',
    whenObserved(field('basisRevision', { not: { not: { type: 'string', pattern: FULL_COMMIT_ID.source } } })),
  ],
];
