@echo off
rem Runs mcx from a distribution, or from a checkout after `mvn package`.
setlocal
set "MCX_LIB=%~dp0lib"
if exist "%~dp0pom.xml" set "MCX_LIB=%~dp0cli\target\lib"
set "MCX_JAVA=java"
if defined JAVA_HOME set "MCX_JAVA=%JAVA_HOME%\bin\java"
"%MCX_JAVA%" %JAVA_OPTS% "-Dmcx.root=%~dp0." -cp "%MCX_LIB%\mcx.jar" io.mcx.cli.Main %*
exit /b %ERRORLEVEL%
