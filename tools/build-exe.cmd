@echo off
rem Builds dist\jqledit.exe on Windows, with the Python 3.11 on the PATH.
setlocal
cd /d "%~dp0.."
python -m venv build\venv
if errorlevel 1 exit /b 1
build\venv\Scripts\python -m pip install -q -r tools\windows-requirements.txt
if errorlevel 1 exit /b 1
build\venv\Scripts\python -m PyInstaller --noconfirm --clean build.spec
