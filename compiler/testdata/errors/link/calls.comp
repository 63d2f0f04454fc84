#version 450
void missing(int n);
void neverNeeded();
void ping();
void pong() { ping(); }
void ping() { pong(); } // ERROR "'pong' in 'ping' is recursive"
void uncalled() { neverNeeded(); }
void main() { missing(1); } // ERROR "'missing\(int\)' is called but has no body"
