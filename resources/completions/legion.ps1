# Completion of legion for PowerShell 7.3 and later. With no result, it offers files.
Register-ArgumentCompleter -Native -CommandName legion -ScriptBlock {
  param($typed, $command, $cursor)
  $words = @($command.CommandElements | Select-Object -Skip 1 |
    Where-Object { $_.Extent.EndOffset -lt $cursor } | ForEach-Object { $_.Extent.Text })
  legion __complete @words "$typed" 2>$null | Where-Object { $_ -ne ':files' } | ForEach-Object {
    $value, $description = $_ -split "`t", 2
    $text = if ($value -match '^[\w.=/-]+$') { $value } else { "'$($value -replace "['\u2018-\u201b]", '$0$0')'" }
    [System.Management.Automation.CompletionResult]::new($text, $value, 'ParameterValue', "$description ")
  }
}
