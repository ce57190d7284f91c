// Command embednetworks replaces the networks of the presets "best" and "quick" with those of a parameter file.
// Run it in the module's root directory:
//
//	go run ./internal/lab/embednetworks new.json
package main

import (
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"paperio/bot"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatalf("embednetworks: got %d arguments, expected the path of one parameter file", len(os.Args)-1)
	}
	if err := writeNetworks(os.Args[1], filepath.Join("bot", "networks")); err != nil {
		log.Fatal("embednetworks: ", err)
	}
}

func writeNetworks(paramsPath, outputDirectory string) error {
	params, err := bot.LoadParams(paramsPath)
	if err != nil {
		return err
	}
	if params.Policy == nil || params.Model == nil {
		return fmt.Errorf(`%s lacks a network, expected both "policy" and "model"`, paramsPath)
	}
	return errors.Join(
		os.WriteFile(filepath.Join(outputDirectory, "policy.bin"), params.Policy.EncodeCompact(), 0o666),
		os.WriteFile(filepath.Join(outputDirectory, "model.bin"), params.Model.EncodeCompact(), 0o666),
	)
}
