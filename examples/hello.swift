#!/usr/bin/env apus
// Greets whoever is named on the command line: apus examples/hello.swift Ada Grace

let names = CommandLine.arguments.dropFirst()
print("Hello, \(names.isEmpty ? "world" : names.joined(separator: " and "))!")
