import { Repo } from '../support/repo.js';

export const [CART, PRICES, VIEW] = ['packages/api/cart.js', 'packages/web/prices.js', 'packages/web/view.js'];

const by = (name, email) => ({ GIT_AUTHOR_NAME: name, GIT_AUTHOR_EMAIL: email });

/** Two packages. The cart's `total` changes with the prices, which it never names, and `label` with the view. */
export function storeHistory() {
  const repo = Repo.create();
  const state = { version: 0, total: 0, label: 0 };
  const cart = (part) => {
    state[part]++;
    const bodies = ['total', 'label'].map((name) => `function ${name}() {\n  return ${state[name]};\n}\n`);
    return repo.write({ [CART]: [`// Version ${state.version}\n`, ...bodies].join('\n') });
  };
  cart('version').commit('Start', {
    '.mailmap': 'First Author <first@example.com> <old@example.com>\n',
    'package.json': { private: true, workspaces: ['packages/*'] },
    'packages/api/package.json': { name: '@store/api' },
    'packages/web/package.json': { name: '@store/web' },
    [PRICES]: '',
    [VIEW]: "import '../api/cart';\n",
  });
  for (let step = 0; step < 5; step++) {
    const author = step < 2 ? by('first', 'old@example.com') : by('First Author', 'first@example.com');
    cart('total').commit(`Change the sum, step ${step}`, [PRICES], author);
  }
  for (let step = 0; step < 3; step++) {
    const message = `Change the label, step ${step}\n\nCo-authored-by: Claude <noreply@anthropic.com>`;
    cart('label').commit(message, [VIEW], by('Second Author', 'second@example.com'));
  }
  for (let step = 0; step < 2; step++)
    cart('version').commit(`Bump it to ${step}`, [PRICES], by('dependabot[bot]', 'bot@example.com'));
  repo.time += 200 * 86_400;
  cart('total').commit('Round the sum');
  return repo;
}
