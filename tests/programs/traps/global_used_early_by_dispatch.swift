protocol Reporter { func report() }
class Quiet: Reporter { func report() { print("quiet") } }
class Loud: Quiet {
    override func report() { print(scores[0]) } // trap: 'scores' is used before its line
}
let reporters: [any Reporter] = [Quiet(), Loud()]
for reporter in reporters { reporter.report() }
var scores = [1, 2]
