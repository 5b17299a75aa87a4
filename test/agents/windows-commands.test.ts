import { expect, it } from 'vitest';
import { hookEvent } from '../../agents/payloads/hook-event';
import { programsIn } from '../../agents/payloads/program-names';
import { classifyCommand } from '../../agents/payloads/test-commands';

/** One command a line, as it is typed. */
const lines = ({ raw }) => raw[0].trim().split('\n');

it.each([
  ...lines`
.\gradlew test
.\mvnw.cmd test
.\.venv\Scripts\python -m pytest
.venv\Scripts\pytest.exe
.\node_modules\.bin\vitest run
node_modules\.bin\jest
$env:APPDATA\npm\jest.cmd
\\server\tools\pytest.exe
.\run-tests.ps1
.\Shop.Tests.ps1
run-tests.bat
scripts\test.cmd
& .\Run-Tests.PS1
& "C:\Program Files\nodejs\npm.cmd" test
& 'C:\Program Files\nodejs\npm.ps1' test
cd C:\shop\; npm test
cd ..\; npm test
cd src\app\ && npm test
cd "C:\my shop\"; npm test
cd C:\C#\shop; dotnet test
cd /d C:\x && npm test
cmd /c npm test
cmd //c "npm test"
cmd /c "npm test" 2>nul
CMD.EXE /D /S /C "cd /d C:\x && CALL NPM.CMD test"
cmd /c "C:\Program Files\nodejs\npm.cmd" test
cmd /d /s /c ""C:\Program Files\nodejs\npm.cmd" test"
powershell -Command "npm test"
powershell -ep Bypass -COMMAND "& { .\gradlew.bat test }"
powershell npm test
pwsh -NoProfile -c npm test
pwsh -WorkingDirectory C:\shop -c "cd app; npm test"
pwsh .\run-tests.ps1
powershell -ExecutionPolicy Bypass -File .\run-tests.ps1
powershell -File "C:\my shop\run-tests.ps1"
call npm test
$env:CI=1; npm test
set CI=1 && npm test
npm.ps1 test
py -3 -m pytest
wsl npm test
wsl.exe -d Ubuntu --cd /shop -- bash -lc "npm test"
npm test *> $null
npm test *>&1
vstest.console.exe bin\Shop.dll
`,
  'npm `\r\n  test',
  'dotnet ^\n  test',
  'cd C:\\shop\\\nnpm test',
])('%s is a test, and its exit code the verdict', (script) => {
  expect(classifyCommand(script)).toEqual({ kind: 'test', exitIsVerdict: true });
});

it.each(lines`
npm test 2>&1 | Select-Object -Last 20
pwsh -c ".\gradlew test | Out-Null"
cmd /c "npm test & echo done"
`)('%s is a test with no verdict', (script) => {
  expect(classifyCommand(script)).toEqual({ kind: 'test', exitIsVerdict: false });
});

it.each([
  ...lines`
& .\x.ps1
type .\run-tests.ps1
Get-Content tests\test_shop.py
dir C:\tools\jest
.\gradlew build
cmd /c echo npm test
cmd
powershell -Command "Write-Host 'npm test'"
powershell -File .\build.ps1 -Command jest
pwsh -WorkingDirectory jest
wsl -d jest
test.exe -f a
`,
  'echo `\n  jest',
])('%s is no test', (script) => {
  expect(classifyCommand(script).kind).toBe('other');
});

it.each([
  ['cd my\\ dir && npm test', 'test'],
  ['my\\ dir/run-tests.sh', 'test'],
  ['\\npm test', 'test'],
  ['npm \\\n  test', 'test'],
  ['echo \\" && npm test', 'test'],
  ['echo `date`\nnpm test', 'test'],
  ['echo a\\\n jest', 'other'],
  ['echo a\\; npm test', 'other'],
  ['echo "a\\"; npm test"', 'other'],
  ['grep mocha\\b\\|jest package.json', 'other'],
  ['find . -exec ls {} \\; jest', 'other'],
])('the escapes of sh still hold in %j', (script, kind) => {
  expect(classifyCommand(script).kind).toBe(kind);
});

it.each(lines`
C:\tools\codex.exe
& "C:\Program Files\Codex\Codex.EXE" resume
.\node_modules\.bin\codex.ps1
`)('%s starts Codex', (script) => {
  expect(programsIn(script)).toEqual(['codex']);
});

it.each([
  [['npm', 'test'], 'testing'],
  [['bash', '-lc', 'cd shop && npm test'], 'testing'],
  [['C:\\Program Files\\PowerShell\\7\\pwsh.exe', '-NoProfile', '-Command', '.\\gradlew test'], 'testing'],
  [['cmd.exe', '/c', 'cd', 'shop', '&&', 'npm', 'test'], 'testing'],
  [
    `"C:\\\\WINDOWS\\\\System32\\\\WindowsPowerShell\\\\v1.0\\\\powershell.exe" -Command 'npm test'`,
    'testing',
  ],
  [['echo', 'a; npm test'], 'running'],
  [['npm', { test: 1 }], 'running'],
  [['powershell.exe', '-Command', 'openpets say hello'], undefined],
])("Codex's command %j counts as %s", (command, activity) => {
  const payload = {
    hook_event_name: 'PreToolUse',
    session_id: 's',
    tool_name: 'Bash',
    tool_input: { command },
  };
  expect(hookEvent({ args: ['--agent', 'codex'], env: {}, payload })?.activity).toBe(activity);
});
