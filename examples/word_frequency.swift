#!/usr/bin/env apus
// Lists the most common words of its input: apus examples/word_frequency.swift 5 < README.md

let limit = CommandLine.arguments.dropFirst().first.flatMap { Int($0) } ?? 10

var counts: [String: Int] = [:]
while let line = readLine() {
    for word in line.lowercased().split(whereSeparator: { !$0.isLetter }) {
        counts[String(word), default: 0] += 1
    }
}

let ranking = counts.sorted { ($1.value, $0.key) < ($0.value, $1.key) }
for (word, count) in ranking.prefix(limit) {
    print(count, word)
}
