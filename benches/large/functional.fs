// F#: maps, sets, lists, sequences and unions, with tail calls.
open System
open System.Diagnostics

type Term =
    | Number of int
    | Name of string
    | Sum of Term * Term
    | Let of string * Term * Term

let rec grow depth seed =
    match depth, seed % 3 with
    | 0, 0 -> Number(seed % 10)
    | 0, _ -> Name(string (seed % 7))
    | _, 0 -> Let(string (seed % 7), grow (depth - 1) (seed / 2 + 5), grow (depth - 1) (seed + 11))
    | _ -> Sum(grow (depth - 1) (seed + 1), grow (depth - 1) (seed * 7 % 1009))

let rec evaluate scope term next =
    match term with
    | Number value -> next value
    | Name name -> next (Map.tryFind name scope |> Option.defaultValue 1)
    | Sum(left, right) -> evaluate scope left (fun a -> evaluate scope right (fun b -> next ((a + b) % 9973)))
    | Let(name, value, body) -> evaluate scope value (fun v -> evaluate (Map.add name v scope) body next)

let round index =
    let numbers = [ for i in 1..2000 -> i * (index + 17) % 4093 ]
    let groups = numbers |> List.groupBy (fun n -> n % 31) |> List.sumBy (fun (key, items) -> key * List.length items)
    let gaps = numbers |> Set.ofList |> Seq.pairwise |> Seq.filter (fun (a, b) -> b - a > 2) |> Seq.length
    int64 (evaluate Map.empty (grow 11 index) id + groups + gaps + List.head (List.sortDescending numbers))

let run rounds = Seq.sumBy round (seq { 1..rounds })

[<EntryPoint>]
let main arguments =
    let rounds = max 1 (600 * (if arguments.Length > 0 then int arguments[0] else 100) / 100)
    run (max 1 (rounds / 10)) |> ignore
    let clock = Stopwatch.StartNew()
    let checksum = run rounds
    Console.Error.WriteLine("elapsed_ms " + string clock.ElapsedMilliseconds)
    Console.WriteLine("checksum " + string checksum)
    0
