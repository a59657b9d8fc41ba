@echo off
rem Runs the packaged build of Inquest with the JDK that built it.
setlocal
set "LIB=%~dp0..\lib"
set /p JDK=<"%LIB%\java-home"
if not exist "%JDK%\bin\java.exe" set "JDK=%JAVA_HOME%"
"%JDK%\bin\java.exe" "@%LIB%\jvm.options"  %INQUEST_JAVA_OPTIONS% -cp "%LIB%\inquest.jar" dev.inquest.app.Main %*
