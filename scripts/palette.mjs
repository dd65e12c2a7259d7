// Making the command palette follow `gos.language`.
//
// VS Code fixes a command's title at start-up, in its display language. So each command gets a twin
// for each language, and the setting decides which of the three is listed. The leading underscore
// marks a twin as internal, which keeps it out of the keyboard shortcuts editor.

/** `titles` holds the manifest's texts by language. Returns `contributes` with the twins added. */
export function withPaletteTwins(contributes, titles) {
  const languages = Object.keys(titles);
  const commands = [...contributes.commands];
  const commandPalette = [];
  for (const { command, category, title } of contributes.commands) {
    const own = contributes.menus.commandPalette.find((item) => item.command === command)?.when;
    const when = (...terms) => [...terms, ...(own ? [own] : [])].join(" && ");
    const unset = languages.map((language) => `config.gos.language != ${language}`);
    commandPalette.push({ command, when: when(...unset) });
    for (const language of languages) {
      const twin = `_${command}.${language}`;
      commands.push({ command: twin, category, title: titles[language][title.slice(1, -1)] });
      commandPalette.push({ command: twin, when: when(`config.gos.language == ${language}`) });
    }
  }
  return { ...contributes, commands, menus: { ...contributes.menus, commandPalette } };
}
