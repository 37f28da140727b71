// Writes a replay of any length, in which every unit walks or fights in every turn, under fog.

const [COLUMNS, ROWS] = [60, 40];

/**
 * @param {string} tag
 * @param {string} content
 */
const command = (tag, content) => `[command]\n[${tag}]\n${content}\n[/${tag}]\n[/command]\n`;

/**
 * Each side has a band of four rows. Its walkers pace along the first, and its fighters attack those of the next side
 * in the third. They have so many HP that none dies.
 * @param {{sides: number, turns: number, walkers: number, fighters: number}} size
 * @returns {{text: string, commands: number}}
 */
export function longReplay({ sides, turns, walkers, fighters }) {
  /** @type {(count: number) => number[]} */
  const upTo = (count) => Array.from({ length: count }, (_, index) => index + 1);
  /** @type {(x: number, y: number) => string} */
  const unit = (x, y) =>
    `[unit]\ntype=Spearman\nx,y=${x},${y}\nrandom_traits=no\nmax_hitpoints=9999\nhitpoints=9999\nmax_experience=9999\n[/unit]\n`;
  const side = (/** @type {number} */ number) => {
    const [own, before] = [4 * number, 4 * (((number + sides - 2) % sides) + 1)];
    const units = [
      ...upTo(walkers).map((place) => unit(5 * place - 4, own - 3)),
      ...upTo(fighters).flatMap((place) => [unit(4 * place, own - 1), unit(4 * place + 1, before - 1)]),
    ];
    return `[side]\nfog=yes\ndefeat_condition=never\nteam_name=${number}\n${units.join("")}[/side]\n`;
  };
  const commands = [];
  for (const turn of upTo(turns)) {
    for (const number of upTo(sides)) {
      commands.push(command("init_side", `side_number=${number}`));
      for (const place of upTo(walkers)) {
        const way = [4, 3, 2, 1].map((short) => 5 * place - short);
        const [x, y] = [turn % 2 ? way : way.toReversed(), way.map(() => 4 * number - 3)];
        commands.push(command("move", `skip_sighted=all\nx=${x}\ny=${y}`));
      }
      for (const place of upTo(fighters)) {
        const [from, to] = [0, 1].map((right) => `x,y=${4 * place + right},${4 * number - 1}`);
        const hexes = `[source]\n${from}\n[/source]\n[destination]\n${to}\n[/destination]`;
        commands.push(command("attack", `weapon=1\ndefender_weapon=1\n${hexes}`));
        commands.push(command("random_seed", `new_seed=${commands.length}`).replace("\n", "\ndependent=yes\n"));
      }
      commands.push(command("end_turn", ""));
    }
  }
  const row = Array(COLUMNS + 2).fill("Gg");
  const map = upTo(ROWS + 2).map(() => row.join(", "));
  const scenario = `[scenario]\nrandom_seed=1\nmap_data="${map.join("\n")}"\n${upTo(sides).map(side).join("")}[/scenario]`;
  return { text: `version=1.18.5\n${scenario}\n[replay]\n${commands.join("")}[/replay]\n`, commands: commands.length };
}
