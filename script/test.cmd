@echo off
rem Sets up whatever is missing, then runs the tests that need nothing of Unix. Arguments go to pytest.
setlocal
call "%~dp0setup.cmd" --dev
if not "%errorlevel%"=="0" exit /b %errorlevel%
cd /d "%~dp0.."
set PYTHONUTF8=1
".venv\Scripts\python.exe" -m pytest -m "not live" %*
exit /b %errorlevel%
