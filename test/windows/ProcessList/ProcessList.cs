using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Runtime.InteropServices;
using System.Text;

// The fields of Win32_Process, read from each process. The offsets are those of 64-bit Windows.
public class ListedProcess {
  public long ProcessId, ParentProcessId;
  public DateTime CreationDate;
  public string Name, CommandLine;

  [DllImport("ntdll")]
  static extern int NtQueryInformationProcess(IntPtr process, int kind, long[] answer, int size, IntPtr written);

  [DllImport("kernel32")]
  static extern bool ReadProcessMemory(IntPtr process, long address, byte[] bytes, long size, IntPtr read);

  public static List<ListedProcess> All() {
    var all = new List<ListedProcess>();
    foreach (var process in Process.GetProcesses()) {
      try {
        all.Add(Of(process));
      } catch (SystemException) {
        // It has just ended.
      }
    }
    return all;
  }

  static ListedProcess Of(Process process) {
    byte[] Read(long address, int size) {
      var bytes = new byte[size];
      ReadProcessMemory(process.Handle, address, bytes, size, IntPtr.Zero);
      return bytes;
    }
    var basics = new long[6];
    NtQueryInformationProcess(process.Handle, 0, basics, 48, IntPtr.Zero);
    var line = Read(BitConverter.ToInt64(Read(basics[1] + 0x20, 8)) + 0x70, 16);
    return new ListedProcess {
      ProcessId = process.Id,
      ParentProcessId = basics[5],
      CreationDate = process.StartTime,
      Name = process.ProcessName + ".exe",
      CommandLine = Encoding.Unicode.GetString(Read(BitConverter.ToInt64(line, 8), BitConverter.ToUInt16(line))),
    };
  }
}
