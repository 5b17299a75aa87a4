import { INBOX_NAME, OPEN_NAME } from '../inbox/folder';
import { NO_RUNTIME, WRITTEN_BY } from './script-texts';
import { ARGUMENTS_FLAG, ARGUMENTS_VARIABLE, SAVED_PREFIX } from './user-environment';

/** What the batch file sets on the way to a command that is no hook. */
const VARIABLES = ['OPENPETS_HOME', 'ELECTRON_RUN_AS_NODE', 'OPENPETS_BUILD', 'OPENPETS_RUNTIME'];

const runOf = (script: string): string =>
  `"%OPENPETS_RUNTIME%" "%OPENPETS_HOME%\\lib\\%OPENPETS_BUILD%\\${script}" %*`;

/**
 * After each line cmd reads on from the same byte, even if an update has replaced the file meanwhile. So the lines that
 * take time end where they did in release 0.1.0, or an `openpets run` could run twice.
 */
const RUN_LINES = [
  { label: 'cli', line: runOf('cli.js'), endsAt: 419, exit: 'exit /b %ERRORLEVEL%' },
  { label: 'relay', line: `${runOf('relay.js')} >nul 2>&1`, endsAt: 592, exit: 'exit /b 0' },
];

export function windowsLauncher(): string {
  const saved = VARIABLES.map(
    (name) => `set "${SAVED_PREFIX}${name}=-"\nif defined ${name} set "${SAVED_PREFIX}${name}==%${name}%"`,
  );
  const head = RUN_LINES.reduce((text, { label, line, endsAt, exit }) => {
    const rest = `:${label}\r\n${line}\r\n`;
    return `${text}${'rem'.padEnd(endsAt - text.length - rest.length - 2)}\r\n${rest}${exit}\r\n`;
  }, `@echo off\r\nrem ${WRITTEN_BY}\r\ngoto start\r\n`);
  return (
    head +
    `:start
setlocal DisableDelayedExpansion
${saved.join('\n')}
set "OPENPETS_HOME=%~dp0.."
set "ELECTRON_RUN_AS_NODE=1"
set /p OPENPETS_BUILD=<"%OPENPETS_HOME%\\lib\\current"
call "%OPENPETS_HOME%\\lib\\runtime.cmd"
if not exist "%OPENPETS_RUNTIME%" call :find_node
if "%~1"=="hook" goto hook
if not exist "%OPENPETS_RUNTIME%" goto no_runtime
goto cli
:hook
if not exist "%OPENPETS_HOME%\\run\\local\\ipc.json" if not exist "%OPENPETS_HOME%\\run\\local\\${INBOX_NAME}\\${OPEN_NAME}" exit /b 0
goto relay
:no_runtime
echo ${NO_RUNTIME} 1>&2
exit /b 1
:find_node
rem A bare "node", or a relative entry of PATH, would lead into the agent's project.
pushd "%~dp0"
for %%N in (node.exe) do set "OPENPETS_RUNTIME=%%~$PATH:N"
popd
exit /b
`.replaceAll('\n', '\r\n')
  );
}

/** PowerShell quotes an argument only if it has a space, so cmd would act on the `&` in `Q&A`. */
export function powerShellLauncher(): string {
  return `# ${WRITTEN_BY}
# The arguments travel in a variable, where cmd leaves them alone.
Set-StrictMode -Off

# PowerShell drops "--" from a script's arguments and splits "-a:b" and "-a.b". The typed command tells where.
$elements = @()
try {
  $name = $MyInvocation.InvocationName
  $position = $MyInvocation.PipelinePosition
  $typed = [Management.Automation.Language.Parser]::ParseInput((Get-PSCallStack)[1].Position.Text, [ref] $null, [ref] $null)
  $command = $typed.Find({
    $node = $args[0]
    $inPipeline = @($node.Parent.PipelineElements | Where-Object CommandElements)
    $node -eq $inPipeline[$position - 1] -and
      ($node.GetCommandName() -eq $name -or ($name -eq '&' -and $node.InvocationOperator -eq 'Ampersand'))
  }, $true)
  $elements = @($command.CommandElements | Select-Object -Skip 1)
} catch {}

# Numbers and lists are given as they were typed.
function Spell($element, $value) {
  switch ($element.GetType().Name) {
    ConstantExpressionAst { $element.Extent.Text }
    ArrayLiteralAst { $index = 0; @($element.Elements | ForEach-Object { Spell $_ $value[$index++] }) -join ',' }
    default { $value }
  }
}

$words = @()
$next = 0
$hadDashes = $false
$flagEnd = $null
foreach ($element in $elements) {
  if ($element.Splatted) { break }
  $kind = $element.GetType().Name
  if ($element.Extent.Text -eq '--' -and -not $hadDashes) { $words += '--'; $hadDashes = $true; continue }
  $word = $args[$next++]
  if ($kind -eq 'CommandParameterAst' -and $element.Argument) { $words += $word + (Spell $element.Argument $args[$next++]) }
  else { $words += Spell $element $word }
  if ($flagEnd -eq $element.Extent.StartOffset) { $words = @($words | Select-Object -SkipLast 2) + ($words[-2] + $words[-1]) }
  $flagEnd = if ($element.Extent.Text.StartsWith('-')) { $element.Extent.EndOffset }
}
while ($next -lt $args.Count) { $words += $args[$next++] }

$env:${ARGUMENTS_VARIABLE} = ConvertTo-Json -Compress @($words | Where-Object { $null -ne $_ } | ForEach-Object { "$_" })
try {
  if ($MyInvocation.ExpectingInput) { $input | & "$PSScriptRoot\\openpets.cmd" ${ARGUMENTS_FLAG} }
  else { & "$PSScriptRoot\\openpets.cmd" ${ARGUMENTS_FLAG} }
} finally {
  $env:${ARGUMENTS_VARIABLE} = $null
}
exit $LASTEXITCODE
`.replaceAll('\n', '\r\n');
}
