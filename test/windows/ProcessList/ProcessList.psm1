# Wine has no CIM. This answers the one query that OpenPets makes, with Wine's real processes.
$library = "$PSScriptRoot\ProcessList.dll"
if (-not (Test-Path $library)) { Add-Type -Path "$PSScriptRoot\ProcessList.cs" -OutputAssembly $library }
$null = [Reflection.Assembly]::LoadFrom($library)

function Get-CimInstance([ValidateSet('Win32_Process')] $ClassName, $Property) { [ListedProcess]::All() }
