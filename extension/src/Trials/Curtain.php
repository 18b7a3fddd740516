<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Trials;

use MediaWiki\MediaWikiServices;
use MediaWiki\ResourceLoader\Context;
use MediaWiki\ResourceLoader\Module;

/** While related pages are on trial, keeps the ordinary box from showing before the script has had its say. */
class Curtain extends Module {

	/** The animation lifts it if the script never runs. */
	private const STYLES = '@keyframes footpath-curtain { from, to { opacity: 0; pointer-events: none; } }'
		. ' .client-js .footpath-box:not( .footpath-trial, .footpath-trial-passed ) { animation: footpath-curtain 4s; }'
		. ' .footpath-trial-waiting { opacity: 0; pointer-events: none; }';

	/** @return string[] For the script too. ResourceLoader's caches keep it for about five minutes. */
	public static function runningKinds(): array {
		return array_keys( MediaWikiServices::getInstance()->getService( 'Footpath.TrialStore' )->running() );
	}

	/** @inheritDoc */
	public function getStyles( Context $context ): array {
		return in_array( Kind::Related->value, self::runningKinds(), true ) ? [ 'all' => self::STYLES ] : [];
	}

	public function getType(): string {
		return self::LOAD_STYLES;
	}

	public function enableModuleContentVersion(): bool {
		return true;
	}
}
