@echo off
rem Runs Gatun's command line on the Java 25 in JAVA_HOME, or else on the PATH.
setlocal

set "GATUN_JAVA=java"
if defined JAVA_HOME set "GATUN_JAVA=%JAVA_HOME%\bin\java"
"%GATUN_JAVA%" --version 2>nul | findstr /r /c:"^[a-z]* 25[. ]" >nul
if errorlevel 1 (
  echo gatun: found no java of Java 25. Install a JDK 25, and set JAVA_HOME to it. 1>&2
  exit /b 2
)

rem Without this, a stack sample in inlined code names the wrong method.
set "GATUN_SAMPLES="
if "%~1"=="profile" set "GATUN_SAMPLES=-XX:+UnlockDiagnosticVMOptions -XX:+DebugNonSafepoints"

"%GATUN_JAVA%" --add-modules jdk.incubator.vector %GATUN_SAMPLES% --enable-native-access=ALL-UNNAMED -Xlog:disable -Xlog:all=warning:stderr --sun-misc-unsafe-memory-access=allow -Dgatun.launcher=gatun %JAVA_OPTS% -cp "%~dp0..\lib\*" dev.gatun.host.Main %*
exit /b %ERRORLEVEL%
