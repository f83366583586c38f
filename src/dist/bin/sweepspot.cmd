@echo off
rem Starts Sweepspot on the Java in JAVA_HOME, else on the path. JAVA_OPTS adds to, and overrides, the options below.
setlocal
set "JAVA_EXE=java"
if defined JAVA_HOME set "JAVA_EXE=%JAVA_HOME:"=%\bin\java.exe"
if not defined JAVA_HOME (where /q java || goto missing) else if not exist "%JAVA_EXE%" goto missing

rem Vector kernels are compiled before the emulation that they call until then.
set "SCALE=-XX:CompileCommand=CompileThresholdScaling"

rem The throughput collector, unless another is named: the JVM refuses to start with two.
set "COLLECTOR=-XX:+UseParallelGC"
set J 2>nul | findstr /r /c:"^J[A-Z_]*OPT[A-Z]*=.*+Use[A-Za-z0-9]*GC" >nul && set "COLLECTOR="

rem Sweepspot prints UTF-8, so the console must read it for as long as the command runs.
for /f "tokens=2 delims=:." %%p in ('chcp') do set "CODE_PAGE=%%p"
chcp 65001 >nul
"%JAVA_EXE%" --add-modules=jdk.incubator.vector -XX:MaxRAMPercentage=75 -XX:-UsePerfData ^
  -XX:CompileCommand=quiet "%SCALE%,org.sweepspot.internal.kernel.vector.*::*,0.02" ^
  "%SCALE%,jdk.incubator.vector.*::*,100.0" "%SCALE%,jdk.internal.vm.vector.*::*,100.0" ^
  -Xlog:disable -Xlog:all=warning:stderr -XX:+DisplayVMOutputToStderr %COLLECTOR% %JAVA_OPTS% ^
  -cp "%~dp0..\lib\*" org.sweepspot.cli.Main %*
set "STATUS=%ERRORLEVEL%"
chcp %CODE_PAGE% >nul
rem A JVM that is too old exits with status 1, so the version is checked only then.
if not "%STATUS%"=="1" exit /b %STATUS%
"%JAVA_EXE%" -version 2>&1 | findstr /r /c:"version .1[.0-9]" /c:"version .9[^0-9]" /c:"version .2[0-4]" >nul && goto missing
exit /b 1

:missing
echo sweepspot: Java 25 or later is needed: set JAVA_HOME, or put a newer java on the path 1>&2
exit /b 2
