@echo off
rem Installs whatever is missing. bootstrap.py does the work, and says what --dev and --piper add.
setlocal
rem Windows' own "python" only opens the Store, so each is tried first.
set "found=py -3"
py -3 -c "import sys; sys.exit(sys.version_info < (3, 7))" >nul 2>nul
if "%errorlevel%"=="0" goto run
set "found=python"
python -c "import sys; sys.exit(sys.version_info < (3, 7))" >nul 2>nul
if "%errorlevel%"=="0" goto run
echo gofish needs Python. Get Python 3.13 from https://www.python.org/downloads/ and run this again. 1>&2
exit /b 1

:run
%found% "%~dp0bootstrap.py" %*
exit /b %errorlevel%
