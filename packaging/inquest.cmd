@echo off
rem Runs the packaged build of Inquest with the JDK that built it.
rem Programs that Inquest runs see these variables, so none may be one of theirs, such as LIB.
setlocal
set "INQUEST_LIB=%~dp0..\lib"
set /p INQUEST_JDK=<"%INQUEST_LIB%\java-home"
if not exist "%INQUEST_JDK%\bin\java.exe" set "INQUEST_JDK=%JAVA_HOME%"
"%INQUEST_JDK%\bin\java.exe" "@%INQUEST_LIB%\jvm.options" %INQUEST_JAVA_OPTIONS% -cp "%INQUEST_LIB%\inquest.jar" dev.inquest.app.Main %*
