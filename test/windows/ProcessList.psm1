# Wine has no CIM. This answers the one query that OpenPets makes, with Wine's real processes.
function Get-CimInstance([ValidateSet('Win32_Process')] $ClassName, $Property) {
  $started = @{}
  foreach ($process in [Diagnostics.Process]::GetProcesses()) { $started[$process.Id] = $process.StartTime }
  $service = [Activator]::CreateInstance([Type]::GetTypeFromProgID('WbemScripting.SWbemLocator')).ConnectServer()
  foreach ($process in $service.ExecQuery('SELECT * FROM Win32_Process')) {
    [pscustomobject] @{
      ProcessId       = $process.ProcessId
      ParentProcessId = $process.ParentProcessId
      Name            = $process.Name
      CommandLine     = $process.CommandLine
      CreationDate    = $started[[int] $process.ProcessId]
    }
  }
}
