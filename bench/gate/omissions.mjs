// Tries the gate on omissions that a later commit admitted: node bench/gate/omissions.mjs <folder of clones>
// omissions.json is model-labelled, and nothing is fitted on it.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { checkChange } from '../../dist/index.mjs';

const [folder] = process.argv.slice(2);
if (!folder) throw new Error('Name the folder that holds the clones.');
const omissions = JSON.parse(readFileSync(new URL('omissions.json', import.meta.url), 'utf8'));

let [warned, ranked] = [0, 0];
for (const { repository, commit, omitted } of omissions) {
  const { assessments, related } = await checkChange({ repo: join(folder, repository), commit, mine: true });
  const isWarned = assessments.some(({ missingPartners }) => missingPartners.some((path) => omitted.includes(path)));
  const isRanked = related.some(({ path }) => omitted.includes(path));
  warned += Number(isWarned);
  ranked += Number(isRanked);
  console.log(repository, commit.slice(0, 10), isWarned ? 'warned' : '-', isRanked ? 'top 5' : '-');
}
console.log(`Of ${omissions.length}: ${warned} warned, ${ranked} in the top five.`);
