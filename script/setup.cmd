@echo off
rem Installs whatever is missing. bootstrap.py does the work, and says what --dev and --piper add.
setlocal
rem Windows' own "python" only opens the Store, so each must first give an exit code that only a real one would.
set "found=py -3"
py -3 -c "import sys; sys.exit(37 if sys.version_info >= (3, 7) else 1)" >nul 2>nul
if "%errorlevel%"=="37" goto run
set "found=python"
python -c "import sys; sys.exit(37 if sys.version_info >= (3, 7) else 1)" >nul 2>nul
if "%errorlevel%"=="37" goto run
echo gofish needs Python. Get Python 3.13 from https://www.python.org/downloads/ and run this again. 1>&2
exit /b 1

:run
%found% "%~dp0bootstrap.py" %*
exit /b %errorlevel%
