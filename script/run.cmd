@echo off
rem Sets up whatever is missing, then runs gofish with these arguments.
call "%~dp0setup.cmd"
if not "%errorlevel%"=="0" exit /b %errorlevel%
"%~dp0..\.venv\Scripts\gofish.exe" %*
exit /b %errorlevel%
